troupe_tests(brain LINKS brain_rig)
