troupe_tests(level LINKS troupe::level)
