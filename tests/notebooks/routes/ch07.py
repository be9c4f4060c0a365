ROUTES = [
    ["cos(s dt/2) q + sin(s dt/2) q n", "~ q + 0.5 s dt q n", "q + dt (1/2) q ω"],
    [
        "R(n, dt s)",
        "(R(n, -s dt) q_0)^-1 q_0",
        "R(-(q_0^*)[n], -s dt)",
        "R(-n, 2 pi - s dt)",
    ],
]
