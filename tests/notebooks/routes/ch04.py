ROUTES = [
    [
        "a R(n, delta theta) R(n, t theta) R(n, t theta)^-1 a^-1",
        "a R(n, δθ) a^*",
        "R(a[n], θ δ)",
    ],
    [
        "a (cos(Ω/2) + n sin(Ω/2))",
        "cos(Ω/2) a + sin(Ω/2) / sin(Ω) * (b - a cos(Ω))",
        "sin(Ω/2) / sin(Ω) * (a + b)",
    ],
]
