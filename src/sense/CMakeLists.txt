troupe_module(sense GROUP faculties USES core)
