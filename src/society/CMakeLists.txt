troupe_module(society GROUP faculties USES core brain)
