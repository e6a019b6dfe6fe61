"""The learner's file: reading it, finding ways to call it, running it and watching it."""
