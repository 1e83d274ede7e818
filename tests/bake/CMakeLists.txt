troupe_tests(bake LINKS troupe::bake)
