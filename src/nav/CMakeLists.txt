troupe_module(nav GROUP faculties USES core LINKS fmt::fmt)
