"""Where replies come from: live, local, scripted, recorded, played or shared."""
