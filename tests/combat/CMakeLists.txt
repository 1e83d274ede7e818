troupe_tests(combat LINKS troupe::combat)
