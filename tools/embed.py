#!/usr/bin/env python3
"""Add an all-MiniLM-L6-v2 `embedding` to each article of a JSON Lines stream.

Usage:
    pip install huggingface_hub numpy onnxruntime "tokenizers<0.23"
    tools/embed.py < articles.jsonl > embedded.jsonl

The model is downloaded from huggingface.co on first use. It reads the first 128 tokens.
"""

import json
import sys
from itertools import islice

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 32


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_truncation(128)
    tokenizer.enable_padding()
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    rows = (json.loads(line) for line in sys.stdin if line.strip())
    while batch := list(islice(rows, BATCH)):
        texts = [f"{row.get('title') or ''}\n{row.get('body') or ''}"[:1200] for row in batch]
        encoded = tokenizer.encode_batch(texts)
        ids = np.array([text.ids for text in encoded])
        mask = np.array([text.attention_mask for text in encoded])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        sums = (model.run(None, inputs)[0] * mask[..., None]).sum(axis=1)
        for row, vector in zip(
            batch, sums / np.linalg.norm(sums, axis=1, keepdims=True), strict=True
        ):
            print(json.dumps(row | {"embedding": [round(float(value), 4) for value in vector]}))


if __name__ == "__main__":
    main()
