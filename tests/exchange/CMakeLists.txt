# Detour itself makes the tiles that the tests read.
troupe_require(Recast::Detour)

troupe_tests(exchange LINKS troupe::exchange troupe::level Recast::Detour)
