troupe_module(exchange GROUP plugins USES core nav LINKS fmt::fmt)
