troupe_module(world GROUP world USES core nav motion sense query combat spawn brain society nodes)
