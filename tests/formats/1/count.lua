action "Count" {
  ports = { times = 40 },
  state = { done = 0 },
  tick = function(self)
    self.done = self.done + 1
    return self.done < self.times and RUNNING or SUCCESS
  end,
}
