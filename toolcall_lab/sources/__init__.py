"""Where replies come from: live, local, scripted, recorded or played."""
