action "Knock" {
  ports = { times = 3 },
  state = { done = 0, "last" },
  tick = function(self)
    if self.last and since(self.last) < 0.5 then return RUNNING end
    agent.make_noise(30)
    self.done, self.last = self.done + 1, stamp()
    return self.done < self.times and RUNNING or SUCCESS
  end,
}

service "Drain" {
  help = "Raises a need",
  interval = 1,
  ports = { need = output "number", by = 1 },
  update = function(self) self.need = math.min(self.need + self.by, 100) end,
}
