ROUTES = [
    # The half goes in first, and the rounding last.
    [
        "<= |delta|^2 + 4 dot(r, delta)^2",
        "<= |δ|² (1 + 4|r|²)",
        "<= 4 |δ|²",
        "<= 3Δ²",
        "<= 2 sqrt(3 Δ²)",
    ],
    [
        "2 sqrt(delta_x^2 + delta_y^2 + delta_z^2 + (r·delta/m)^2)",
        "<= 2 sqrt(|delta|^2 (1 + |r|^2/m^2))",
        "2 sqrt(|delta|^2/m^2)",
        "<= 4 |delta|",
        "<= 4 sqrt(3) (Delta/2)",
    ],
]
