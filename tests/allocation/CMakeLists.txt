# Apart from the world's tests, since its operator new would hide their overruns from AddressSanitizer.
troupe_tests(allocation LINKS troupe::world troupe::bake troupe::collision)
