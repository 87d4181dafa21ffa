"""Download a very small chat model and save it for llama.cpp. Usage: fetch_model.py OUT.gguf"""

import json
import sys
from pathlib import Path

import gguf
import numpy
import safetensors
from huggingface_hub import hf_hub_download

FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
SIZES = {
    "block_count": "num_hidden_layers",
    "context_length": "max_position_embeddings",
    "embedding_length": "hidden_size",
    "feed_forward_length": "intermediate_size",
    "head_count": "num_attention_heads",
    "head_count_kv": "num_key_value_heads",
    "rope_freq_base": "rope_theta",
    "layer_norm_rms_eps": "rms_norm_eps",
}

config_file, *_, weights_file = (Path(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", name)) for name in FILES)
config = json.loads(config_file.read_bytes())
writer = gguf.GGUFWriter(sys.argv[1], "llama")
for ours, theirs in SIZES.items():
    getattr(writer, f"add_{ours}")(config[theirs])

tokens = [text for text, _, _ in gguf.BpeVocab(config_file.parent).all_tokens()]
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
gguf.SpecialVocab(config_file.parent, load_merges=True).add_to_gguf(writer)

names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head_size = config["hidden_size"] // config["num_attention_heads"]
for name, tensor in safetensors.deserialize(weights_file.read_bytes()):
    data = numpy.frombuffer(tensor["data"], numpy.uint8)
    values = gguf.dequantize(data, gguf.GGMLQuantizationType.BF16).reshape(tensor["shape"])
    if ".q_proj" in name or ".k_proj" in name:  # llama.cpp wants the two halves of each head interleaved
        values = values[numpy.arange(len(values)).reshape(-1, 2, head_size // 2).transpose(0, 2, 1).ravel()]
    writer.add_tensor(names.get_name(name, [".weight"]), values.astype("float16" if values.ndim == 2 else "float32"))
for write in (writer.write_header_to_file, writer.write_kv_data_to_file, writer.write_tensors_to_file, writer.close):
    write()
