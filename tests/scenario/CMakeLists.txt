troupe_tests(scenario LINKS troupe::scenario)
