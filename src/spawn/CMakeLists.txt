troupe_module(spawn GROUP faculties USES core LINKS fmt::fmt)
