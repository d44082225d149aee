"""The numbers that the two papers print."""

# Kanazawa, Jatowt and Tanaka (2011)
TABLE_I = {"nasa": 0.593, "japan": 0.650, "apple": 0.705, "internet": 0.797, "car": 0.773}
TABLE_I_AVERAGE = 0.704
TABLE_II = {"tirt": (0.507, 0.730, 0.179), "tdrt": (0.288, 0.481, 0.520), "tdpt": (0.380, 0.573, 0.293)}
"""Precision, the share with typical terms, and the share dated."""
DUPLICATION = {("tirt", "tdrt"): 0.150, ("tirt", "tdpt"): 0.117, ("tdrt", "tdpt"): 0.173}
TABLE_III = {"similar": (0.889, 0.889), "density": (0.853, 0.601), "cosine": (0.694, 0.687)}
"""Precision and recall."""

# Kawai, Jatowt, Tanaka, Kunieda and Yamada (2011)
TRIPLES = 2927
TABLE_2 = {
    "accept everything": (0.648, 1.000, 0.786),
    "UG": (0.798, 0.851, 0.824),
    "UG+TM": (0.806, 0.856, 0.830),
    "UG+TM+CT": (0.807, 0.861, 0.833),
    "UG+TM+CT+SW": (0.820, 0.865, 0.842),
    "UG+TM+CT+SW+DY": (0.825, 0.873, 0.848),
    "UG+PP": (0.822, 0.874, 0.847),
}
PATTERNS = {("future", True): 152, ("future", False): 99, ("past", True): 102, ("past", False): 97}
FIGURE_4 = {
    ("future", "plain"): 243,
    ("future", "YE"): 5186,
    ("future", "YE*CT"): 6168,
    ("future", "[YE]*CT"): 6496,
    ("past", "plain"): 319,
    ("past", "TM"): 4436,
}
"""Those that its text gives."""
