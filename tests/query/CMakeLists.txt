troupe_tests(query LINKS troupe::query troupe::bake troupe::collision)
