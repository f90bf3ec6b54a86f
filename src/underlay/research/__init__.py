"""What only researchers use: corpora, training and measures. Nothing else imports this."""
