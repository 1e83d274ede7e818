troupe_module(combat GROUP faculties USES core)
