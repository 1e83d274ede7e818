troupe_tests(pinned LINKS troupe::world brain_rig)
