troupe_tests(world LINKS troupe::world troupe::bake troupe::collision)
