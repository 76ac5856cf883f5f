"""The model, its four stages (encode, retrieve, rescore, select) and its file."""
