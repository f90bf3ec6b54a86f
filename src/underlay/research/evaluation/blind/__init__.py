"""The blind read: lyrics to particular briefs, judged by readers who are not told their source."""
