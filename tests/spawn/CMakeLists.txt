troupe_tests(spawn LINKS troupe::spawn)
