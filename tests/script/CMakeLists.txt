troupe_tests(script LINKS troupe::script brain_rig)
