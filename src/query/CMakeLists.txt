troupe_module(query GROUP faculties USES core nav LINKS fmt::fmt)
