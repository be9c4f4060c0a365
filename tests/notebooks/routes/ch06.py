ROUTES = [
    ["<q, p>", "<w + u, w + dot(n, u) n>", "w w + dot(u, n)^2"],
    [
        "<D R(l, e)^-1, R(h, a) R(l, e) R(l, e)^-1>",
        "<R(h, a), G>",
        "cos(a/2) <G, 1> + sin(a/2) <G, h>",
    ],
    ["(S R(n, θ) J)^-1 S J", "(R(n, θ) J)^-1 J", "R(-(J^*)[n], θ)"],
]
