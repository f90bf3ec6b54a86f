"""The compound template for English, where a pretrained model does the writing."""
