ROUTES = [
    [
        "(c n - s) (c - s n)",
        "c^2 n + c s - c s + s^2 n",
        "n",
        "c^2 v + c s n v - c s v n - s^2 n v n",
        "(c^2 - s^2) v + 2 c s cross(n, v)",
        "v cos 2φ - sin 2φ cross(v, n)",
    ],
    [
        "(cos(pi/4) + sin(pi/4) Y) (cos(pi/4) + sin(pi/4) X)",
        "(1 + X + Y + cross(Y, X)) / 2",
        "1/2 + 1/2 X + 1/2 Y - 1/2 Z",
        "((1 + X) / sqrt(2)) ((1 + Y) / sqrt(2))",
        "0.5 + 0.5X + 0.5Y + 0.5Z",
    ],
]
