troupe_tests(collision LINKS troupe::collision)
