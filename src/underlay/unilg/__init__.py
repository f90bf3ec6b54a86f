"""UniLG (Qian et al., ACL 2023): lyrics from a compound template."""
