troupe_tests(nav LINKS troupe::nav troupe::bake)
