troupe_tests(brain LINKS troupe::brain)
