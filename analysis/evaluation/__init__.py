"""How good are the results? Scores on labelled data, judging pools and TREC files."""
