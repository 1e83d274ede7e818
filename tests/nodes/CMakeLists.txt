troupe_tests(nodes LINKS troupe::world troupe::bake troupe::collision)
