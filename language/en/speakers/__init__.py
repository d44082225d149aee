"""Who makes each prediction of an English article."""
