troupe_module(play GROUP plugins USES core nav motion sense query combat spawn brain society nodes world)
