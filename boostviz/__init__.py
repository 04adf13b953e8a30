"""A visual explorer of AdaBoost, and the estimator behind it."""
