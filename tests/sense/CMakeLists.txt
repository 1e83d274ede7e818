troupe_tests(sense LINKS troupe::sense)
