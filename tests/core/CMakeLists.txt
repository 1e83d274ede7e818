troupe_tests(core LINKS troupe::core)
