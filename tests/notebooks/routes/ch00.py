ROUTES = [["(a - b)·(a - b)", "|a|² + |b|² - a·b - b·a", "2(1 - a.b)"]]
