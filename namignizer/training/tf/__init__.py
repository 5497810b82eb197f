"""The only importer of TensorFlow. epoch.py feeds batches to model.py."""
