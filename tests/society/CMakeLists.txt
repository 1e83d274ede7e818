troupe_tests(society LINKS troupe::society)
