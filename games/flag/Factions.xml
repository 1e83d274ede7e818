<Factions>
  <Faction name="red" default="neutral">
    <Reaction faction="blue" reaction="hostile"/>
  </Faction>
  <Faction name="blue" default="neutral">
    <Reaction faction="red" reaction="hostile"/>
  </Faction>
</Factions>
