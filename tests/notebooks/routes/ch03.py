ROUTES = [
    ["A^* P^* P B", "A^* B", "P (D A) (P A)^-1", "P D A A^-1 P^-1", "P D P^*"],
    [
        "R(Y, b) R(R(Y, y)[X], a) R(Y, y) R(X, x)",
        "R(Y, b) R(Y, y) R(X, a) R(X, x)",
        "R(Y, b + y) R(X, a + x)",
    ],
]
