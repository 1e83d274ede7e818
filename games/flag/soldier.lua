AI.RegisterTacticalPointQuery {
  Name = "RandomPoint",
  {
    Generation = { grid_around_puppet = 18 },
    Parameters = { density = 2 },
    Conditions = { max_distance_from_puppet = 18, isInNavigationMesh = true },
    Weights = { random = 1 },
  },
}

-- Whether the waypoint that the rules have picked is still on the way to a goal, and not yet passed.
function Entity:IsWaypointAhead(goal)
  local here, waypoint = self:GetWorldPos(), self.waypoint
  return waypoint ~= nil and dot(waypoint - here, goal - self.home + goal - self.enemy_flag) > 0
end
