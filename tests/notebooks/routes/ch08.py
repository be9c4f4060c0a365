ROUTES = [
    [
        "m |n × r|^2",
        "m r·r - m (n·r)^2",
        "m y^2 + m x^2",
    ],
    [
        "rate(q L) q^* + q L rate(q)^*",
        "(q ω L/2 + q Ldot) q^* + q L (q ω/2)^*",
        "q (Ldot + (ω×L - ω·L)/2 - (L×ω - L·ω)/2) q^*",
        "q (Ldot - L × ω) q^-1",
    ],
]
