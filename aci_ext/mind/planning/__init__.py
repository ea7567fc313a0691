"""The planner: from rules, a state and a goal to a value for each first step."""
