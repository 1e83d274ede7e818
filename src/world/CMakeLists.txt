troupe_module(world GROUP world USES core nav motion sense query combat brain society nodes)
