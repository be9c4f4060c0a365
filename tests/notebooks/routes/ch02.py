ROUTES = [
    [
        "R(Y, y) R(X, -90°) R(Z, z)",
        "R(X, -90°) R(R(X, 90°)[Y], y) R(Z, z)",
        "R(X, -90°) R(Z, y) R(Z, z)",
        "R(X, -90°) R(Z, y + z)",
    ],
]
