<Factions>
  <Faction name="Raiders" default="neutral"/>
  <Faction name="Wardens" default="neutral">
    <Reaction faction="Raiders" reaction="hostile"/>
  </Faction>
</Factions>
