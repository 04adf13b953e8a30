"""The Diagnose page: is this model any good, and what is it struggling with?"""
